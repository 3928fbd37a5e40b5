(ns triloop.model.chat.chat
  "Chat completions. Requests are in its form already, so there is little to encode."
  (:require
   [clojure.string :as str]
   [triloop.model.chat.completion :as completion]
   [triloop.model.chat.stream :as stream]
   [triloop.model.errors :refer [mentions?]]
   [triloop.support.fixtures :refer [providers]]
   [triloop.support.waits :as waits]))

(defn headers [api-key]
  (when api-key {"authorization" (str "Bearer " api-key)}))

(defn encode
  "A stream reports its usage only when asked to."
  [request]
  (cond-> request (:stream request) (assoc :stream_options {:include_usage true})))

(defn- worth-retrying? [status error]
  (let [among? #(some (set (providers %)) [(:code error) (:type error)])]
    (and (not (among? :final_codes))
         (or (among? :temporary_codes) (nil? status) (waits/temporary? status)))))

(defn classify [status error body]
  (cond
    (and (not= status 429) (mentions? body :overflow_phrases)) :context_overflow
    (and (#{400 422} status)
         (str/includes? body "reasoning")
         (mentions? body :unsupported_phrases)) :unsupported_field
    (worth-retrying? status error) :temporary
    :else :final))

(def protocol
  {:path "chat/completions"
   :headers headers
   :encode encode
   :decode completion/decode
   :assemble stream/assemble
   :classify classify})
