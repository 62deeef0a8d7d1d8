"""Random small pictures of whole boards, covered or not, from which the scene network learns."""
