"""Plans that provably keep rules said in plain English."""
