"""Fifty adventures through the real tools, always taking the default."""

import pytest

from tests.support.campaign_simulation import Campaign


@pytest.mark.crawls
@pytest.mark.parametrize("seed", [0, 1])
def test_a_long_campaign_loses_nothing_doubles_nothing_and_asks_only_about_real_conflicts(seed):
    campaign = Campaign(seed).play(50)
    assert campaign.faults == []
    assert campaign.counts["items of loot"] > 150
    assert (
        0 < campaign.counts["player's links to the GM that asked"] < 0.15 * campaign.counts["player's links to the GM"]
    )
