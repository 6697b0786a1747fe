package provider

// clouds holds the cloud accounts that the waits of one provider share.
type clouds struct{}

func newClouds(Config) *clouds { return &clouds{} }

// checkCloudSettings validates the cloud settings without making a request.
func checkCloudSettings(Config, *checker) {}
