"""Stand-ins for hands, boards, cables and displays. The benchmarks use them too."""
