"""Each game's most telling screens. `SCENES` maps a caption to a record and a draft, and `BIG_FACE` to a record."""
