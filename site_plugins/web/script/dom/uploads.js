// Files that the user chooses or drops: documents for the engine to read, and portraits.
import { showBanner } from "./banner.js";
import { findToolTarget, getToolRoot, readAction } from "./elements.js";
import { trackBusy } from "./status.js";

const PORTRAIT_PIXELS = 256;
const PORTRAIT_QUALITY = 0.8;

/** @param {File[]} files @returns {JobInput} */
function createImportJob(files) {
  const descriptions = files.map(({ name, size }, index) => ({ name, size, path: `/uploads/${index}` }));
  return { action: { name: "imports.open_files", arguments: { files: descriptions } }, files };
}

/** Crops an image to a square, and encodes it anew, which drops its metadata. @param {File} file */
async function encodePortrait(file) {
  const image = await createImageBitmap(file);
  const canvas = Object.assign(document.createElement("canvas"), { width: PORTRAIT_PIXELS, height: PORTRAIT_PIXELS });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  // JPEG has no transparency.
  context.fillStyle = "white";
  context.fillRect(0, 0, PORTRAIT_PIXELS, PORTRAIT_PIXELS);
  context.imageSmoothingQuality = "high";
  const side = Math.min(image.width, image.height);
  const [left, top] = [(image.width - side) / 2, (image.height - side) / 2];
  context.drawImage(image, left, top, side, side, 0, 0, PORTRAIT_PIXELS, PORTRAIT_PIXELS);
  image.close();
  return canvas.toDataURL("image/jpeg", PORTRAIT_QUALITY);
}

/** @param {File} file @param {Action} action @param {(input: JobInput) => void} enqueueAction */
async function sendPortrait(file, action, enqueueAction) {
  try {
    enqueueAction({ action, fields: { value: await encodePortrait(file) } });
  } catch {
    const text = `${file.name} is not an image that this browser can read. Choose a JPEG, PNG or WebP file.`;
    showBanner("honk-portrait", text, { Dismiss() {} });
  }
}

/** @param {(input: JobInput) => void} enqueueAction */
export function listenForFiles(enqueueAction) {
  document.addEventListener("change", (event) => {
    const input = findToolTarget(event, "input[type=file]");
    if (!(input instanceof HTMLInputElement) || !input.files?.length) return;
    const files = [...input.files];
    if ("portrait" in input.dataset) trackBusy(sendPortrait(files[0], readAction(input), enqueueAction));
    else enqueueAction(createImportJob(files));
    // Choosing the same file again must fire another event.
    input.value = "";
  });
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!getToolRoot()?.hasAttribute("data-eager") || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") enqueueAction(createImportJob([...event.dataTransfer.files]));
    });
  }
}
