(ns triloop.memory.recall
  "Turns outside the window come back when their embeddings are near the question's."
  (:require
   [triloop.conversation :as conversation]
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.text :as text :refer [say]]))

(defn- dot [one other]
  (reduce + (map #(* (double %1) (double %2)) one other)))

(defn- similarity
  "The cosine, rounded so that the three agents rank alike."
  [one other]
  (let [lengths (* (Math/sqrt (dot one one)) (Math/sqrt (dot other other)))]
    (if (zero? lengths) 0.0 (/ (Math/rint (/ (* 1e6 (dot one other)) lengths)) 1e6))))

(defn- embed-all
  "The conversation with the usage added, and the vectors, which are nil if a request failed.
  The batches are halved for as long as the server finds them too large."
  [conversation texts {:keys [embed config emit]}]
  (loop [conversation conversation
         so-far []
         size (:embedded_at_once limits)]
    (if-let [batch (seq (take size (drop (count so-far) texts)))]
      (let [body {:model (:recall_model config) :input batch}
            _ (emit {:event "request" :purpose "recall" :body body})
            {:keys [stop usage vectors]} (embed body)]
        (cond
          (nil? stop)
          (recur (conversation/spend conversation usage) (into so-far vectors) size)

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
  [{:keys [history turn notes] :as conversation} until {:keys [config] :as context}]
  (let [key-of #(keyword (str "vector " % " " (:recall_model config)))
        gist-of (comp conversation/gist history)
        missing (remove (comp notes key-of) (range until))
        question (text/cut (:content (first turn)) (:gist_chars limits))
        texts (conj (mapv gist-of missing) question)
        [conversation vectors] (embed-all conversation texts context)]
    (if vectors
      (let [learned (zipmap (map key-of missing) vectors)
            {:keys [notes] :as conversation} (conversation/note conversation learned)
            scores (map #(similarity (peek vectors) (notes (key-of %))) (range until))]
        (assoc conversation :recalled (mapv gist-of (best scores config))))
      conversation)))
