"""An invitation, from the GM's browser to a newcomer's phone and back."""

from playwright.sync_api import expect


def read_link(driver, button):
    return driver.click_button(button).page.locator("#link").input_value()


def test_a_newcomer_joins_makes_a_character_and_sends_it_to_the_gm(create_driver):
    gm, player = create_driver(), create_driver(width=390)
    gm.open_page("campaigns/").fill_fields({"Name": "Fenland", "Pitch": "Eels and treason."})
    player.page.goto(read_link(gm, "Invite players"))
    player.wait_until_ready().expect_text("Join Fenland", "Eels and treason.").click_button("Make a character")
    player.page.wait_for_url("**/build/")
    player.wait_until_ready().click_element(player.page.locator("[data-premade=thief]")).reload_page()
    link = read_link(player, "Send to your GM")

    gm.click_button("Close", "New campaign").page.goto(link)
    gm.wait_until_ready().click_button("Save a copy").open_page("party/").expect_text("Linnet Sallow")
    expect(gm.page.locator("#active-campaign option:checked")).to_have_text("Fenland")
