(ns triloop.support.proxy-test
  (:require
   [clojure.test :refer [are deftest]]
   [triloop.support.proxy :as proxy]))

(def address "http://proxy.test:3128")

(deftest the-proxy-follows-the-variables
  (are [host url environment] (= host (:proxy-host (proxy/choose url environment)))
    "proxy.test" "http://api.test/v1" {"http_proxy" address}
    "proxy.test" "https://api.test/v1" {"HTTPS_PROXY" "proxy.test:3128"}
    nil "https://api.test/v1" {"http_proxy" address}
    nil "http://LOCALHOST:1/v1" {"http_proxy" address}
    nil "http://127.8.0.1/v1" {"http_proxy" address}
    nil "http://[::1]:1/v1" {"http_proxy" address}
    nil "http://a.api.test/v1" {"http_proxy" address "NO_PROXY" "other, .API.test"}
    "proxy.test" "http://myapi.test/v1" {"http_proxy" address "no_proxy" "api.test"}
    nil "http://api.test/v1" {"http_proxy" address "no_proxy" "*"}))
