"""What games, the referee and the screens all speak of: headers, questions, scores, tracks and refusals."""
