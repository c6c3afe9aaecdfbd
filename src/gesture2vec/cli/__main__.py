from gesture2vec.cli.main import main

main()
