"""What a player is told of a campaign, in an invitation and on the campaign's page."""
