# docs/deploy.md says what goes in secrets/.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tabiya
resources: [namespace.yaml, coordinator.yaml, worker.yaml]
images:
  - { name: tabiya, newName: tabiya, newTag: latest }
secretGenerator:
  - name: database
    files: [url=secrets/database-url]
  - name: worker
    files: [token=secrets/worker.token, ca.crt=secrets/ca.crt]
  - name: coordinator-tls
    type: kubernetes.io/tls
    files: [secrets/tls.crt, secrets/tls.key]
