(ns triloop.model.embeddings
  "The reply to a request for embeddings."
  (:require
   [triloop.model.draft :as draft]
   [triloop.model.protocol :refer [unusable]]
   [triloop.support.fixtures :refer [providers]]
   [triloop.support.json :as json :refer [as-objects]]
   [triloop.support.schema :as schema]))

(defn clean
  "Gives `:vectors`, one for each input, in their order."
  [body request]
  (let [rows (as-objects (:data body))
        by-index (into {} (map-indexed (fn [n row] [(:index row n) (:embedding row)])) rows)
        vectors (mapv by-index (range (count (:input request))))]
    (if (schema/fits? (:vectors providers) vectors)
      {:vectors vectors :finish "answer" :usage (draft/usage-of (:usage body))}
      (throw (unusable (json/encode body))))))
