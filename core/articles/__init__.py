"""Words, vectors and libraries; compare, classify and copied passages."""
