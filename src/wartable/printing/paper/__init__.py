"""PDFs: boards, pieces, cards and rulebooks."""
