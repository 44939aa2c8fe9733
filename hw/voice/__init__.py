"""Speech: engines as processes of their own, sound cards, and the thread that feeds them."""
