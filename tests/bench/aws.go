package main

func (b *bench) awsWaiterLateness() []row {
	metric := b.virtualTime("./provider/internal/cloud/aws/awswait", "Lateness")
	const work, peerName = "EKS add-on active after 20 to 170 s: ", "the SDK's waiter"
	return []row{
		{work: work + "mean lateness", unit: "s", ours: metric("mean-late-s"), peer: metric("sdk-mean-late-s"), peerName: peerName, maxRatio: 1},
		{work: work + "worst lateness, of 2% or 1 s", unit: "%", ours: 100 * metric("worst-share-of-allowance"),
			peer: 100 * metric("sdk-worst-share-of-allowance"), peerName: peerName, max: 100},
	}
}
