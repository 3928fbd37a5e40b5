(ns triloop.support.proxy
  "Which proxy, if any, a request goes through. Libraries differ here, so the agents decide."
  (:require
   [clojure.string :as str]
   [triloop.support.fixtures :refer [patterns]]
   [triloop.support.text :as text])
  (:import
   (java.net URI)
   (java.util Locale)))

(defn- exempt? [host no-proxy]
  (some #(or (#{"*" host} %) (str/ends-with? host (str "." %)))
        (map #(str/replace % #"^\.+" "") (re-seq #"[^, ]+" (text/lower no-proxy)))))

(defn- options [address]
  (let [uri (URI. (if (str/includes? address "://") address (str "http://" address)))
        [user password] (some-> (.getUserInfo uri) (str/split #":" 2))]
    {:proxy-host (.getHost uri)
     :proxy-port (if (pos? (.getPort uri)) (.getPort uri) 80)
     :proxy-user user
     :proxy-pass password}))

(defn choose
  "The options that send a request for `url` through its proxy, or nil."
  [url environment]
  (let [variable (fn [^String lower]
                   (or (not-empty (get environment lower))
                       (not-empty (get environment (.toUpperCase lower Locale/ROOT)))))
        target (URI. url)
        host (text/lower (str (.getHost target)))]
    (when-not (or (re-matches (:loopback patterns) host)
                  (exempt? host (str (variable "no_proxy"))))
      (some-> (variable (str (.getScheme target) "_proxy")) options))))
