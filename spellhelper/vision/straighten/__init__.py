"""From any picture to views in which its board stands upright."""
