from pca_explainer.cli import main

main()
