(ns triloop.memory.recall
  "Turns outside the window come back when their embeddings are near the question's."
  (:require
   [triloop.conversation :as conversation]
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.text :as text :refer [say]]
   [triloop.support.vectors :refer [similarity unit]]))

(defn- embed-all
  "The conversation with the usage added, and the vectors, which are nil if a request failed.
  The batches are halved for as long as the server finds them too large."
  [conversation texts {:keys [embed config emit]}]
  (loop [conversation conversation
         so-far []
         size (:embedded_at_once limits)]
    (if-let [batch (seq (take size (subvec texts (count so-far))))]
      (let [body {:model (:recall_model config) :input batch}
            _ (emit {:event "request" :purpose "recall" :body body})
            {:keys [stop usage vectors]} (embed body)]
        (cond
          (nil? stop)
          (recur (conversation/spend conversation usage) (into so-far (map unit) vectors) size)

          (and (= "context_overflow" (:code stop)) (next batch))
          (recur conversation so-far (quot (count batch) 2))

          :else
          (do (emit {:event "warning" :reason (say :warning.recall stop)})
              [conversation nil])))
      [conversation so-far])))

(defn- best [scores {:keys [recall_count recall_similarity]}]
  (->> (map vector scores (range))
       (filter #(>= (first %) recall_similarity))
       sort
       (take-last recall_count)
       (map second)
       sort))

(defn nearest
  "Puts the gists of the nearest turns before `until` under `:recalled`, oldest first."
  [{:keys [history turn] known :vectors :as conversation} until {:keys [config] :as context}]
  (let [ks (mapv #(conversation/vector-key % (:recall_model config)) (subvec history 0 until))
        gist-of (comp conversation/gist history)
        missing (->> (range until)
                     (remove #(contains? known (ks %)))
                     (map (juxt ks gist-of))
                     distinct)
        question (text/cut (:content (first turn)) (:gist_chars limits))
        [conversation vectors] (embed-all conversation (conj (mapv second missing) question) context)]
    (if vectors
      (let [known (merge known (zipmap (map first missing) vectors))
            scores (map #(similarity (peek vectors) (known %)) ks)]
        (assoc conversation :vectors known :recalled (mapv gist-of (best scores config))))
      conversation)))
