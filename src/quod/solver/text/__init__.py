"""What both readers share: tokens, numerals and word forms. No kinds, senses or verb classes."""
