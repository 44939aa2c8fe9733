"""What every route rests on: who gets in, reading requests, the feed, and the way to the box."""
