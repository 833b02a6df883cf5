FROM python:3.11-slim-bookworm

# For PDFs in scripts other than Latin, Greek and Cyrillic, which are built in.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && rm -rf /src \
    && useradd --uid 10001 --create-home tableside \
    && install --directory --owner tableside --mode 700 /data

USER tableside
ENV TABLESIDE_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
CMD ["tableside", "serve", "--host", "0.0.0.0", "--port", "8000"]
