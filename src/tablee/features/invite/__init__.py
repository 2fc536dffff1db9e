"""The Invite dialog: a link for the phones in the room, and one for distant friends."""
