from credo_cli.main import main

main()
