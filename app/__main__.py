from serow.app.cli import main

main()
