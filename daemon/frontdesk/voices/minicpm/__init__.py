"""MiniCPM-o 4.5 as the desk's voice. The model runs in a process of its own, and only that process imports torch."""
