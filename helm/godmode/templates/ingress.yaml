{{- if .Values.ingress.enabled }}
{{- $name := include "godmode.name" . }}
{{- with .Values.ingress }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ $name }}
  labels: {{- include "godmode.labels" (list $ "supervisor") | nindent 4 }}
  {{- /* Traefik goes by the port's name, and ingress-nginx by this. */}}
  {{- $backend := empty $.Values.tls.secretName | ternary dict (dict "nginx.ingress.kubernetes.io/backend-protocol" "HTTPS") }}
  annotations: {{- merge dict (.annotations | default dict) $backend | toYaml | nindent 4 }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tls.enabled }}
  tls:
    - hosts: [{{ quote .host }}]
      secretName: {{ .tls.secretName | default (printf "%s-tls" $name) | quote }}
  {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ $name }}
                port: { name: {{ include "godmode.scheme" $ }} }
{{- end }}
{{- end }}
