# Four shards in an indexed Job, and a suspended Job that judges the whole. The image has clconform
# and the driver. The claim is ReadWriteMany, and holds ci/baseline.csv.
#
#   kubectl apply -f kubernetes-job.yml
#   kubectl wait --for=condition=complete --timeout=1h job/clconform-shard
#   kubectl patch job/clconform-gate -p '{"spec": {"suspend": false}}'
#
# Delete both Jobs and the shard-* files before the next run, or it resumes this one.
apiVersion: batch/v1
kind: Job
metadata:
  name: clconform-shard
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: clconform
          image: registry.example.com/driver-ci:latest
          workingDir: /results
          env:
            - {name: CASES, value: "*"}
            - {name: BASELINE, value: ci/baseline.csv}
            - {name: SHARDS, value: "4"} # as completions
          command:
            - sh
            - -c
            # When a hang takes the node down, the next pod goes on from the journal.
            # Status 1 is a result for the gate, and no reason to start another pod.
            - |
              k=$((JOB_COMPLETION_INDEX + 1))
              clconform run "$CASES" --shard "$k/$SHARDS" --baseline "$BASELINE" --retries 2 \
                --journal "shard-$k.journal" --resume --json "shard-$k.json" || [ $? -eq 1 ]
          resources:
            limits: {nvidia.com/gpu: 1}
          volumeMounts:
            - {name: results, mountPath: /results}
      volumes:
        - name: results
          persistentVolumeClaim: {claimName: clconform-results}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: clconform-gate
spec:
  suspend: true
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: clconform
          image: registry.example.com/driver-ci:latest
          workingDir: /results
          env:
            - {name: BASELINE, value: ci/baseline.csv}
          command:
            - sh
            - -c
            - |
              clconform merge shard-*.json --baseline "$BASELINE" \
                --json results.json --junit junit.xml --html report.html
          volumeMounts:
            - {name: results, mountPath: /results}
      volumes:
        - name: results
          persistentVolumeClaim: {claimName: clconform-results}
