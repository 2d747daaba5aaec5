"""What is kept between runs, in state.json: records, the party, and known boards."""
