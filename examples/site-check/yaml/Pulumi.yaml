name: site-check
description: Publishes a site's DNS record only once the site answers, and its URL only once the record is served.
runtime: yaml

config:
  loadBalancerName:
    type: string
    default: shop
  domain:
    type: string
    default: shop.example.com
  port:
    type: string
    default: "80"
  nameserver:
    type: string
    default: ns1.digitalocean.com

resources:
  balancer:
    type: wait:WaitForLoadBalancerIP
    properties:
      loadBalancerName: ${loadBalancerName}

  # The name does not resolve yet. connectTo dials the IP, and keeps the name for the Host header.
  site:
    type: wait:WaitForHttp
    properties:
      url: http://${domain}:${port}/healthz
      connectTo: ${balancer.ip}
      expression: json.status == 'ok'
      select:
        version: .version
      triggers:
        ip: ${balancer.ip}

  # Your DNS provider's A record goes here. Give it ${site.released["ip"]}, which is known only once
  # the site has answered, and add it to this wait's dependsOn.
  dns:
    type: wait:WaitForDns
    properties:
      name: ${domain}
      expect:
        - ${site.released["ip"]}
      nameservers:
        - ${nameserver}
      triggers:
        url: http://${domain}:${port}

outputs:
  url: ${dns.released["url"]}
  version: ${site.values["version"]}
