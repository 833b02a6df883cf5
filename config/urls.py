from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("sheets.urls")),
]

handler500 = "sheets.views.errors.server_error"
