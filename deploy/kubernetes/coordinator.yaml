apiVersion: apps/v1
kind: Deployment
metadata:
  name: coordinator
spec:
  replicas: 2
  selector:
    matchLabels: { app: tabiya-coordinator }
  template:
    metadata:
      labels: { app: tabiya-coordinator }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: tabiya-coordinator }
      containers:
        - name: coordinator
          image: tabiya
          args:
            - coordinator
            - --listen=0.0.0.0:7465
            - --http=0.0.0.0:7466
            - --tls-cert=/tls/tls.crt
            - --tls-key=/tls/tls.key
            - --log-format=json
          env:
            - name: TABIYA_DATABASE
              valueFrom:
                secretKeyRef: { name: database, key: url }
          ports:
            - { name: grpc, containerPort: 7465 }
            - { name: https, containerPort: 7466 }
          # Migrations come before it listens.
          startupProbe:
            httpGet: { path: /healthz, port: https, scheme: HTTPS }
            periodSeconds: 2
            failureThreshold: 900
          livenessProbe:
            httpGet: { path: /healthz, port: https, scheme: HTTPS }
            timeoutSeconds: 10
          readinessProbe:
            httpGet: { path: /readyz, port: https, scheme: HTTPS }
            timeoutSeconds: 5
          resources:
            requests: { cpu: "1", memory: 1Gi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tls, mountPath: /tls, readOnly: true }
      volumes:
        - name: tls
          secret: { secretName: coordinator-tls, defaultMode: 0440 }
---
apiVersion: v1
kind: Service
metadata:
  name: coordinator
spec:
  selector: { app: tabiya-coordinator }
  ports:
    - { name: grpc, port: 7465 }
    - { name: https, port: 7466 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: coordinator
spec:
  minAvailable: 1
  selector:
    matchLabels: { app: tabiya-coordinator }
