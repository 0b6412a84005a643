// Entry point, loaded when the first QR code is shown.
import { renderSVG } from "uqr";

const QUIET_ZONE_MODULES = 4;

/** Returns the markup of a QR code, dark on white in both themes. Throws if `text` is too long. @param {string} text */
export const renderQrCode = (text) => renderSVG(text, { ecc: "L", border: QUIET_ZONE_MODULES });
