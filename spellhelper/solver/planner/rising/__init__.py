"""The player of rising games: a fitted value network, and sampled rows of look-ahead."""
