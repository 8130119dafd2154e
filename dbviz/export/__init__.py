"""What people take away: tables, a snippet, a worksheet and a handout."""
