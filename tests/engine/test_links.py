"""Links: their length, and what chat and mail programs do to them."""

import hashlib
import quopri
import re
import statistics
import zlib
from base64 import urlsafe_b64encode
from itertools import count
from random import Random
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.long_campaigns import History
from honk.errors import InputError
from honk.formats import ppm
from honk.formats.columns import pack_columns, unpack_columns
from honk.formats.link_payloads import decode_payload, encode_payload, load_dictionary
from honk.sync.links import MAX_LINKS, encode_link, find_links
from tests.support.campaign_words import ADVENTURE_NAMES, DEED_NOTES, LOOT_NAMES
from tests.support.characters import make_diabolist, make_hero, read_data
from tests.support.sharing import list_keys
from tests.support.tab import Tab

ADDRESS = "https://someone.github.io/a-campaign/build/#"
CHARACTER = read_data(make_diabolist(name="Zoë 雪", notes="Two\nlines", description=", ".join(LOOT_NAMES)))
LINK = ADDRESS + encode_link(CHARACTER)


def create_format_2_link(content):
    return f"#character={urlsafe_b64encode(zlib.compress(content)).decode().rstrip('=')}"


def test_links_fit_a_chat_message_when_new_and_after_50_adventures():
    new_lengths, final_lengths = [], []
    for seed in range(40):
        history = History(seed)
        new_lengths.append(len(ADDRESS + encode_link(history.character)))
        character = history.play_adventures(ADVENTURE_NAMES, LOOT_NAMES, DEED_NOTES)
        link = ADDRESS + encode_link(character)
        final_lengths.append(len(link))
        assert (character.level, len(character.honour.log), find_links(link)) == (9, 50, [character])
        assert link[-1].isalnum()
        assert "_" not in link
        assert max(map(len, link.split("-"))) < 250
    assert statistics.median(new_lengths) < 900
    assert sum(length <= 2_000 for length in final_lengths) >= 0.95 * len(final_lengths)


def test_the_dictionary_has_not_changed():
    assert hashlib.sha256(load_dictionary()).hexdigest()[:16] == "d090d48ff36272a6"


@given(st.binary(max_size=300) | st.text().map(str.encode))
def test_both_codecs_return_what_they_were_given(content):
    dictionary = load_dictionary()
    assert ppm.decompress_data(ppm.compress_content(content, dictionary), dictionary, 10_000) == content
    assert decode_payload(encode_payload(content), 10_000) == content


ROW_VALUES = st.integers(-5, 5) | st.booleans() | st.sampled_from(["", "a1", "a2", "a01", "b10", "7", "x\n3"])


@given(st.lists(st.dictionaries(st.sampled_from(["id", "name", "roll"]), ROW_VALUES), max_size=9))
def test_columns_return_the_rows_that_they_were_given(rows):
    assert unpack_columns(pack_columns({"log": rows})) == {"log": rows}


@pytest.mark.parametrize(
    "template",
    [
        "{}.",
        "<{}>",
        "({}),",
        "{}!?",
        "{}_",
        "{}-",
        "{} and so on",
        "{}and",
        "{}=",
        "{}%29",
        "[a]({})",
        "{}?fbclid=x1",
        "||{}||",
    ],
)
def test_a_link_opens_with_text_around_it(template):
    assert find_links(template.format(LINK)) == [CHARACTER]


@pytest.mark.parametrize("inserted", ["\r\n", "%0A", " ", "\n> ", "\u200b", "\\", "<wbr>", "\u00ad"])
def test_a_link_opens_after_a_mail_or_chat_program_has_broken_it_up(inserted):
    assert find_links(f"{LINK[:100]}{inserted}{LINK[100:300]}{inserted}{LINK[300:]} see you") == [CHARACTER]


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda link: f"https://redirect.test/?url={quote(link, safe='')}&data=05",
        lambda link: f"https://outer.test/?q={quote(quote(link, safe=''), safe='')}",
        lambda link: link.replace("/#", "/?utm_source=chat#"),
        lambda link: link.replace("-", "–"),
        lambda link: link.replace("-", "\\-"),
        lambda link: link.replace("-", "%2D"),
        lambda link: link.replace("character", "Character"),
        lambda link: quopri.encodestring(link.encode()).decode(),
    ],
)
def test_a_link_opens_after_an_app_has_rewritten_its_address(rewrite):
    assert find_links(rewrite(LINK)) == [CHARACTER]


def test_a_link_cut_at_any_point_says_so():
    for end in range(LINK.index("=") + 1, len(LINK) - 1):
        for following_text in ("", "… see you on Tuesday", "\nsee you on Tuesday"):
            [error] = find_links(LINK[:end] + following_text)
            assert "cut short" in str(error), end


def test_a_changed_digit_is_always_noticed():
    long_link = ADDRESS + encode_link(History(0).play_adventures(ADVENTURE_NAMES, LOOT_NAMES, DEED_NOTES))
    for link in (LINK, long_link):
        for index in Random(0).sample([match.start() for match in re.finditer("[a-y]", link) if match.start() > 70], 8):
            [error] = find_links(f"{link[:index]}z{link[index + 1 :]}")
            assert "changed on its way" in str(error)


def test_a_format_2_link_opens_after_its_last_hyphen_or_underscore_was_trimmed():
    links = (create_format_2_link(b'{"honk":2,"name":"Maud %d"}' % number) for number in count())
    link = next(link for link in links if link[-1] in "-_")
    assert find_links(f"{link[:-1]} see you") == find_links(link)
    assert find_links(link)[0].name.startswith("Maud")


def test_the_links_of_one_text_share_the_limits():
    [error] = find_links(create_format_2_link(b" " * 50_000_000))
    assert "This link holds more than the limit of 2 MB" in str(error)
    contents = (b'{"honk":1}' + b" " * size for size in (1_500_000, 1_500_001))
    first, second = find_links(" ".join(f"#character={encode_payload(content)}" for content in contents))
    assert (first.honk, "Together, these links hold more" in str(second)) == (3, True)
    with pytest.raises(InputError, match="101 links; the maximum is 100"):
        find_links(f"{LINK} " * (MAX_LINKS + 1))


def test_a_link_that_is_too_long_for_a_chat_says_so_and_offers_the_file():
    tab = Tab("characters").open_files(make_hero(name="Maud"))
    assert "too long" not in tab.click("Share").text
    tab.open_files(make_hero(name="Odo", notes=Random(0).randbytes(2_000).hex())).send("share.open")
    assert "too long for a chat message of 2,000 characters" in tab.text
    assert tab.find_control("Save file").attributes["class"] == "primary"


def test_a_long_link_with_no_file_of_its_own_is_saved_as_text_that_opens():
    rulings = [{"name": "Long", "text": Random(0).randbytes(2_000).hex()}]
    gm = Tab("characters").open_files({"honk": 3, "name": "Fenland", "rulings": rulings})
    download = gm.send("share.open_campaign").click("Save file").reply["download"]
    player = Tab("characters").open_files(download["text"].encode("utf-8-sig"), name=download["name"])
    assert (download["name"], len(list_keys(player, "pack"))) == ("invitation-to-fenland.txt", 1)
