package connections

import (
	"sync"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/digitalocean"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs"
)

func newDigitalOcean(config Config) func() (*digitalocean.Account, error) {
	return sync.OnceValues(func() (*digitalocean.Account, error) {
		settings := digitalocean.Settings{Token: config.DigitalOceanToken, URL: config.DigitalOceanAPIURL}
		return digitalocean.Connect(settings.OrEnvironment())
	})
}

func checkDigitalOcean(config Config, check *inputs.Checker) {
	checkBaseURL(check, "digitaloceanApiUrl", config.DigitalOceanAPIURL, "https://api.digitalocean.com")
}

// DigitalOceanLocation is where a wait on DigitalOcean's API looks.
func (c *Clients) DigitalOceanLocation() (TargetLocation, error) {
	return TargetLocation{"digitaloceanServer": serverOf(c.config.DigitalOceanAPIURL)}, nil
}
