"""What is made from a manifest and its media: captions, pages, exports."""
