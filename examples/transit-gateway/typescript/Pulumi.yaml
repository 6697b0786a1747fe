name: transit-gateway
description: Waits for a transit gateway, and then for its VPC attachments.
runtime: nodejs
