# Lets `pulumi package add` take this folder, and build the plugin from source.
runtime: go
