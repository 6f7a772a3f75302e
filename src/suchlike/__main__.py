from suchlike.cli import main

main()
