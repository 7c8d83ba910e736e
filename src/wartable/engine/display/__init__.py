"""Board layouts, pictures and rule pages, which the page, the reports and the kits share."""
