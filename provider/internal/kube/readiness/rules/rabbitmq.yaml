operator: RabbitMQ
docs: https://www.rabbitmq.com/kubernetes/operator/using-operator
covers: [RabbitmqCluster.rabbitmq.com, Queue.rabbitmq.com, Exchange.rabbitmq.com, User.rabbitmq.com, Vhost.rabbitmq.com]
rules:
  # NoWarnings=False is advice, such as a memory request below the limit.
  - apiVersion: rabbitmq.com/v1beta1
    kind: RabbitmqCluster
    current: isTrue('AllReplicasReady') && isTrue('ClusterAvailable') && isTrue('ReconcileSuccess')
    message: |
      ['ReconcileSuccess', 'AllReplicasReady', 'ClusterAvailable'].filter(t, condition(t).status != '')
        .map(t, t + '=' + condition(t).status + (isTrue(t) || why(t) == '' ? '' : ' (' + why(t) + ')')).join(', ')
