operator: Zalando Postgres operator
docs: https://postgres-operator.readthedocs.io/en/latest/
covers: [postgresql.acid.zalan.do, OperatorConfiguration.acid.zalan.do, PostgresTeam.acid.zalan.do]
rules:
  # The periodic sync can mend CreateFailed, UpdateFailed and SyncFailed, so none of them is final.
  - apiVersion: acid.zalan.do/v1
    kind: postgresql
    current: status.PostgresClusterStatus == 'Running'
    message: "'status ' + status.PostgresClusterStatus"

  - apiVersion: acid.zalan.do/v1
    kinds: [OperatorConfiguration, PostgresTeam]
    statusless: "true"
