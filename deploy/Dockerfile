# From the top of the checkout: docker build -f deploy/Dockerfile -t tabiya .
FROM debian:12-slim AS build
COPY . /src
RUN /src/scripts/package

FROM debian:12-slim
COPY --from=build /src/build/tabiya_*.deb /tmp/
RUN mkdir -p /etc/postgresql-common/createcluster.d \
 && echo "create_main_cluster = false" > /etc/postgresql-common/createcluster.d/tabiya.conf \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends curl /tmp/tabiya_*.deb \
 && rm -rf /tmp/*.deb /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --create-home --home-dir /var/lib/tabiya tabiya
USER 10001:10001
ENV HOME=/var/lib/tabiya
WORKDIR /var/lib/tabiya
ENTRYPOINT ["tabiya"]
