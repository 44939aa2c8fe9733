"""Named tracks: as files to share, on paper, and while they are being taught."""
