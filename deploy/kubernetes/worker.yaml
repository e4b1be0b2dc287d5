apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  selector:
    matchLabels: { app: tabiya-worker }
  template:
    metadata:
      labels: { app: tabiya-worker }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      # On SIGTERM it reports what is finished and hands the rest back.
      terminationGracePeriodSeconds: 30
      containers:
        - name: worker
          image: tabiya
          args:
            - worker
            - --coordinator=coordinator.tabiya.svc:7465
            - --token-file=/secret/token
            - --tls-ca=/secret/ca.crt
            - --spool=/spool
            - --log-format=json
          # It runs a thread for each CPU of its limit.
          resources:
            limits: { cpu: "4", memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: secret, mountPath: /secret, readOnly: true }
            - { name: spool, mountPath: /spool }
      volumes:
        - name: secret
          secret: { secretName: worker, defaultMode: 0440 }
        - name: spool
          emptyDir: { sizeLimit: 256Mi }
---
# It needs an adapter that serves max(tabiya_queue_depth) from Prometheus as an external metric.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: worker }
  # Audits need three to settle a dispute.
  minReplicas: 3
  maxReplicas: 100
  metrics:
    - type: External
      external:
        metric: { name: tabiya_queue_depth }
        target: { type: AverageValue, averageValue: "200" }
