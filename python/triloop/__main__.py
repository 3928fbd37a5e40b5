from triloop.cli import main

main()
