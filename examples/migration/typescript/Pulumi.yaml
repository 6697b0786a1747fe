name: migration
description: Waits for a migration Job, and then for the application.
runtime: nodejs
