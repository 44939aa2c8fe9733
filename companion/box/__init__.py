"""What a press means now: home, set-up, play and the referee's menu."""
