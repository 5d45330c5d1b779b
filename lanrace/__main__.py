from lanrace.cli import main

main()
