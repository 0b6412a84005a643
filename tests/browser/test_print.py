"""Sheets and pages on paper."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from honk.formats.convert import unstructure_entity
from honk.generator.characters import generate_character
from tests.support.characters import BOOK

# Returns the text that is too light for white paper, or that has a dark background.
FIND_LIGHT_TEXT = """() => {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const getLightness = (colour) => {
    for (context.fillStyle of ["white", colour]) context.fillRect(0, 0, 1, 1);
    const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255;
  };
  const hasText = (element) => [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  return [...document.querySelectorAll("body *")]
    .filter((element) => hasText(element) && element.checkVisibility())
    .filter((element) => {
      const { color, backgroundColor } = getComputedStyle(element);
      return getLightness(color) > 0.5 || getLightness(backgroundColor) < 0.8;
    })
    .map((element) => element.outerHTML.slice(0, 80));
}"""


def print_pages(driver, paper="A4"):
    return [page.extract_text() for page in PdfReader(BytesIO(driver.page.pdf(format=paper))).pages]


def generate_file(class_name, level, seed=1):
    return unstructure_entity(generate_character(BOOK, seed, class_name=class_name, level=level))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_level_1_character_and_the_blank_sheet_are_one_page_each(driver, paper):
    driver.open_page("build/").run_script("() => { window.print = () => {}; }")
    for seed, class_name in enumerate(("Diabolist", "Knight", "Witch", "none")):
        file = generate_file(class_name, 1, seed)
        [page] = print_pages(driver.open_files(file).expect_text(file["name"]), paper)
        assert (file["name"] in page, "Vitality" in page, "Level up" in page) == (True, True, False)
    [blank] = print_pages(driver.click_button("Print a blank sheet"), paper)
    assert ("Alignment" in blank, file["name"] in blank) == (True, False)
    assert file["name"] in print_pages(driver.click_button("Story"), paper)[0]


def test_every_word_of_long_notes_is_printed_from_the_page_and_from_the_command(driver, run_honk, tmp_path):
    words = [f"{stem}{number}" for number in range(700) for stem in ("word", "слово", "λόγος")]
    texts = {"notes": " ".join(words[:1500]), "equipment": " ".join(words[1500:])}
    driver.open_page("build/").open_files(generate_file("Diabolist", 9) | texts)
    run_honk("sheet", driver.download_file("Save file"), "-o", tmp_path / "sheet.html", check=True)
    site_pages = print_pages(driver)
    driver.page.goto("about:blank")
    driver.page.set_content((tmp_path / "sheet.html").read_text())
    for pages in (site_pages, print_pages(driver)):
        assert len(pages) > 2
        assert set(words) <= set(" ".join(pages).split())


def test_the_dark_theme_prints_dark_on_white(create_driver):
    driver, light_text = create_driver(color_scheme="dark"), {}
    notes = "| a | b |\n|---|---|\n| `c` | [d](https://a.test) |"
    driver.open_page("build/").open_files(generate_file("Diabolist", 3) | {"notes": notes})
    assert driver.run_script(FIND_LIGHT_TEXT)
    driver.page.emulate_media(media="print")
    for address in ("build/", "play/", "honour/", "odds/", "characters/", "party/", "gm-screen/", "house-rules/"):
        light_text[address] = driver.open_page(address).run_script(FIND_LIGHT_TEXT)
    for address in ("", "classes/", "classes/diabolist/", "rules/honour/", "reference/formats/"):
        driver.page.goto(driver.root_url + address)
        light_text[address] = driver.run_script(FIND_LIGHT_TEXT)
    assert {address: elements[:3] for address, elements in light_text.items() if elements} == {}
