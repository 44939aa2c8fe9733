"""The family's named tracks: in the store, as files to share, and on paper."""
