from pommel.cli import main

main()
