"""The phone page: a scoreboard, a keyboard and a small API, served beside the box and never in its way."""
